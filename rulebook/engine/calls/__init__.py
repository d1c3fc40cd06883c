"""The odds of rules that call other rules, or themselves."""
