! Finite results whose kernels meet zeros and infinities on the way. With an argument, log(-1) too.
program traps
  integer, parameter :: n = 64
  real(8), volatile :: zero = 0, two = 2, far = -1d4, minus_one = -1
  real(4), volatile :: single_zero = 0, nine = 9, thousand = 1000
  real(8) :: x(n), y(n)
  real(4) :: a(n), b(n)

  x = zero; y = two
  if (any(power(x, y) /= 0)) error stop '0**2'
  x = far
  if (any(exponential(x) /= 0)) error stop 'exp(-1d4)'
  a = single_zero; a = atan(a)
  if (any(a /= 0)) error stop 'atan(0)'
  a = nine; b = two; a = a**b
  if (any(a /= 81)) error stop '9**2'
  a = thousand; a = log10(a)
  if (any(a /= 3)) error stop 'log10(1000)'
  if (command_argument_count() > 0) then
    x = minus_one; x = log(x)
    print *, x
  end if
  stop ! reports the exception flags that are raised
contains
  function power(x, y)
    real(8) :: x(n), y(n), power(n)
    power = x**y
  end function
  function exponential(x)
    real(8) :: x(n), exponential(n)
    exponential = exp(x)
  end function
end program
