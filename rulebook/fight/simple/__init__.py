"""Fights that an author defines with one class: a `Fighter` with fields and moves."""
