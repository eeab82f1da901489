"""Learning by steps and by repetition: optimisers, the network and resampling."""
