"""The formats of whole-room events: who meets whom, and what a result is worth. No I/O."""
