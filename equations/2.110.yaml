# Slide 54.
id: '2.110'
title: The marginal covariance of the observation
uses: ['2.105']
steps:
  - tex: \text{cov}[\mathbf{z}] = \begin{pmatrix} \text{cov}[\mathbf{x}] & \text{cov}[\mathbf{x}, \mathbf{y}] \\ \text{cov}[\mathbf{y}, \mathbf{x}] & \text{cov}[\mathbf{y}] \end{pmatrix}
    why: The covariance of a marginal is a diagonal block of the joint covariance, (2.93).
  - tex: \text{cov}[\mathbf{x}] = \boldsymbol{\Lambda}^{-1}
    why: The upper left block of (2.105) is the prior covariance, as it must be.
  - tex: \text{cov}[\mathbf{y}] = \mathbf{L}^{-1} + \mathbf{A} \boldsymbol{\Lambda}^{-1} \mathbf{A}^T
    why: The lower right block adds the noise to the image of the prior covariance.
