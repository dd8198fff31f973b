"""What many games say about their player: `digest` sums up one game, and `findings` weighs the digests."""
