"""Playing: the rules, the people, their matches, and the API and pages that reach them."""
