"""The dice, attacks, costs and legality checks that panels and fights share."""
