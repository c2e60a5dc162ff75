"""Events in the records: writing one as it happens, reading one back, and taking in those of earlier releases."""
