# The notes only link to a proof; this one is supplied.
id: '1.27'
title: A density under a change of variable
symbols:
  p_X: density
  p_Y, g: function
given:
  - g'(y) > 0
steps:
  - tex: p_Y(y) = \frac{d}{dy} \int_{g(a)}^{g(y)} p_X(x) \, dx
    why: A density is the slope of a cumulative probability. With X = g(Y) and g increasing, Y lies between a and y just when X lies between g(a) and g(y).
  - tex: = p_X(g(y)) \frac{d}{dy} g(y)
    why: The fundamental theorem of calculus, and the chain rule for the upper limit.
  - tex: = p_X(g(y)) \, g'(y)
    why: The second factor is the Jacobian of the change of variable.
  - tex: = p_X(g(y)) \left| g'(y) \right|
    why: The slope is positive. For a decreasing g the limits swap, and this form still holds.
