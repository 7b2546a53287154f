"""What people are shown, as plain data: the board, the scene with its offers, the manual, and text.

Games fill these in, and the table draws them without knowing any rule.
"""
