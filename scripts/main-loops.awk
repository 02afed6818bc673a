# Reads llvm-objdump's listing of kernels, and prints each one's main loop as a
# region for llvm-mca: the first loop that ends in a backward "less or equal".
/^[0-9a-f]+ <.*>:$/ {
	name = $2
	sub(/\.abi0>:$/, "", name)
	sub(/.*\./, "", name)
	count = 0
	split("", lineAt)
	next
}
name == "" || $1 !~ /^[0-9a-f]+:$/ { next }
{
	lineAt["0x" substr($1, 1, length($1) - 1)] = ++count
	target = $3
	closes = ($2 == "jle" || $2 == "b.le") && target in lineAt
	$1 = ""
	sub(/ 0x[0-9a-f]+ <.*/, " .")
	sub(/ (# 0x|\/\/ ).*/, "")
	lines[count] = $0
}
closes {
	print "# LLVM-MCA-BEGIN " name
	for (i = lineAt[target]; i <= count; i++) print lines[i]
	print "# LLVM-MCA-END"
	name = ""
}
