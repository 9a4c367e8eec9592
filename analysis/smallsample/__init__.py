"""Small Sample: is that shooting number real?"""
