"""The solo opponent of section 14. The rulebook gives its priorities; the scores and tie-breaks are ours."""
