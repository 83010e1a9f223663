"""Drawing the felt. These modules turn a `FeltView` into positioned runs of text, and know nothing about widgets."""
