package clib

import (
	"fmt"

	"github.com/mthintrin/mthintrin/gen/internal/build"
	"github.com/mthintrin/mthintrin/internal/isa"
	"github.com/mthintrin/mthintrin/tables"
)

func Example_libmvecNames() {
	var x exports
	x.addLibmvec(&build.Op{Function: &tables.Function{Name: "pow", Signature: tables.Binary}, Elem: isa.Float32})
	for _, s := range x.Symbols {
		fmt.Println(s.Name, s.Version, s.Mode)
	}
	// Output:
	// _ZGVbN4vv_powf GLIBC_2.22 relaxed
	// _ZGVcN8vv_powf GLIBC_2.22 relaxed
	// _ZGVdN8vv_powf GLIBC_2.22 relaxed
	// _ZGVeN16vv_powf GLIBC_2.22 relaxed
}
