package secret

var Offset = 0.5
