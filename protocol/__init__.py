"""What host and client share: messages, keys, the fair deal, the audit and the store."""
