"""The pages that show play and figures together."""
