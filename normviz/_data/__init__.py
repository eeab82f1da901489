"""Tables from files, samples and generators, and the datasets made of them."""
