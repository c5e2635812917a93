! Sound procedures, whose FIR is for the fuzzer to mutate.

subroutine scale(n, a, x, y)
  integer :: n, i
  real :: a, x(n), y(n)
  do i = 1, n
    if (x(i) > 0) y(i) = y(i) + a * x(i)
  end do
end

function total(x)
  real :: x(4, 3), total
  total = sum(x) + maxval(x)
end

subroutine turn(a, b)
  real :: a(3, 3), b(3, 3)
  a = matmul(transpose(a), b)
end

function greet(name)
  character(5) :: name
  character(8) :: greet
  greet = 'to ' // name
end

function rotate(z)
  complex :: z, rotate
  rotate = z * (0.0, 1.0)
end

subroutine grow(x, n)
  real, allocatable :: x(:)
  integer :: n
  allocate(x(n))
  x = 1.0
end

subroutine choose(k, m)
  integer :: k, m
  select case (k)
  case (1)
    m = 3
  case (2:5)
    m = 4
  case default
    m = 0
  end select
end

subroutine clip(x)
  real :: x(8)
  where (x < 0) x = 0
end
