"""Who sits with whom. Players are numbers, and the same seed gives the same seats."""
