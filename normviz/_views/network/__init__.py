"""Small neural networks, trained under the scene's penalties and other regularisers."""
