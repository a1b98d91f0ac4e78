"""What all messengers share: pairing, the conversation, buttons and delivery. Each protocol is in `api/`."""
