"""Output for readers who must not learn who the users are."""
