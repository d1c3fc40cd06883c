"""Search over actions, terms and chapter headings."""
