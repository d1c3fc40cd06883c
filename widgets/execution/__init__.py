"""Executes notebooks in kernels and renders their outputs. Has no HTTP code."""
