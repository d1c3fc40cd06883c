"""Sojourner's fights: rules, state, moves and sparring partner."""
