"""How the lab plays many games: experiments, batches, workers and progress."""
