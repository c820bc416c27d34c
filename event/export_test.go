package event

// QueueLimit is for the test that must reach it.
const QueueLimit = queueLimit
