"""Words, entropy, keywords and captions of groups of tweets."""
