"""Drawing the felt. These modules turn a `FeltView` into positioned text (marks), and know nothing about widgets."""
