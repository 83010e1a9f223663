"""Drawing the table's surface (the felt). These modules turn a `FeltView` into positioned text, and use no widgets."""
