"""An action's panel."""
