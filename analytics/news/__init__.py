"""What has happened to a player since their last visit, for the home page and the digest."""
