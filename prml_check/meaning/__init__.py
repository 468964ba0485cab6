"""From syntax to typed expressions and the claims that steps make about them."""
