"""The model by which `strong` plans a turn. All its figures are in victory points.

`pieces` says what can go where, and `position` scores one set of orders, from `attacks`, `threats`, `supply`
and `prospects`. `draft` and `changes` improve the orders, and `carry_out` plays them.
"""
