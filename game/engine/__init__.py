"""The rules of Golf as immutable values: standard library only, no clock and no I/O."""
