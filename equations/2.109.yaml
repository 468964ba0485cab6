# Slide 54.
id: '2.109'
title: The marginal mean of the observation
uses: ['2.108']
steps:
  - tex: \mathbb{E}[\mathbf{z}] = \begin{pmatrix} \mathbb{E}[\mathbf{x}] \\ \mathbb{E}[\mathbf{y}] \end{pmatrix}
    why: The mean of a marginal is a block of the joint mean, (2.92).
  - tex: \mathbb{E}[\mathbf{x}] = \boldsymbol{\mu}
    why: The upper block of (2.108) is the prior mean, as it must be.
  - tex: \mathbb{E}[\mathbf{y}] = \mathbf{A} \boldsymbol{\mu} + \mathbf{b}
    why: The lower block is the image of the prior mean under the linear map.
