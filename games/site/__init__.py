"""The site's own pages: home, a club's front page, set-up, the operator's page and the demo."""
