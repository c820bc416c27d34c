package console

// The limits that tests must reach.
const MaxDepth, MaxLine = maxDepth, maxLine
