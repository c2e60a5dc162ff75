"""A lesson: experiments in parts, which end in charts and cards."""
