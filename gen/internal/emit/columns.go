package emit

// columnPackage is a mode's package as the template of the column tools sees it.
type columnPackage struct{ goPackage }

// comparison is one of Go's, made of a kernel by swapping its operands or negating its result.
type comparison struct {
	Name, Operator, Kernel string
	Swapped, Negated       bool
}

// Comparisons lists those with two operands.
func (columnPackage) Comparisons() []comparison {
	return []comparison{
		{Name: "Less", Operator: "<", Kernel: "Less"},
		{Name: "LessEqual", Operator: "<=", Kernel: "LessEqual"},
		{Name: "Greater", Operator: ">", Kernel: "Less", Swapped: true},
		{Name: "GreaterEqual", Operator: ">=", Kernel: "LessEqual", Swapped: true},
		{Name: "Equal", Operator: "==", Kernel: "Equal"},
		{Name: "NotEqual", Operator: "!=", Kernel: "Equal", Negated: true},
	}
}

// IsNaN compares x with itself.
func (columnPackage) IsNaN() comparison {
	return comparison{Name: "IsNaN", Kernel: "Equal", Negated: true}
}

// Extremes gives the sign of the infinity that each has for an empty slice.
func (columnPackage) Extremes() map[string]int { return map[string]int{"Min": 1, "Max": -1} }

// comparisonCall is one form of a comparison.
type comparisonCall struct {
	comparison
	Site, Sides string
}

// Call returns the form with this ending, in which x meets the other side.
func (c comparison) Call(pkg, ending, other string) comparisonCall {
	sides := "call.Each(x), " + other
	if c.Swapped {
		sides = other + ", call.Each(x)"
	}
	return comparisonCall{c, pkg + "." + c.Name + ending, sides}
}
