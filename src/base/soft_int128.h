// A signed 128-bit integer, for compilers that have none. It wraps, and divides towards zero.
#pragma once

#include <compare>
#include <concepts>
#include <cstdint>
#include <string>
#include <utility>

namespace irvet {

class SoftInt128 {
  using Int = SoftInt128;

 public:
  constexpr SoftInt128() = default;
  template <std::integral T>
  constexpr SoftInt128(T value)
      : high_(std::signed_integral<T> ? static_cast<std::int64_t>(value) >> 63 : 0),
        low_(static_cast<std::uint64_t>(value)) {}
  template <std::integral T>
  constexpr explicit operator T() const {
    return std::same_as<T, bool> ? *this != 0 : static_cast<T>(low_);
  }

  friend constexpr auto operator<=>(const Int&, const Int&) = default;
  friend constexpr Int operator-(Int a) { return Int(~a.high(), ~a.low_) + 1; }
  friend constexpr Int operator+(Int a, Int b) {
    return {a.high() + b.high() + (a.low_ + b.low_ < a.low_ ? 1 : 0), a.low_ + b.low_};
  }
  friend constexpr Int operator-(Int a, Int b) { return a + -b; }
  friend constexpr Int operator*(Int a, Int b) {
    constexpr std::uint64_t kHalf = 0xFFFFFFFF;
    const Int middle = Int((a.low_ >> 32) * (b.low_ & kHalf)) + (a.low_ & kHalf) * (b.low_ >> 32);
    const std::uint64_t high = (a.low_ >> 32) * (b.low_ >> 32) + a.high() * b.low_ + a.low_ * b.high();
    return Int(high, (a.low_ & kHalf) * (b.low_ & kHalf)) + (middle << 32);
  }
  friend constexpr Int operator/(Int a, Int b) { return divide(a, b).first; }
  friend constexpr Int operator%(Int a, Int b) { return divide(a, b).second; }
  friend constexpr Int operator&(Int a, Int b) { return {a.high() & b.high(), a.low_ & b.low_}; }
  friend constexpr Int operator<<(Int a, Int count) {
    const auto bits = static_cast<unsigned>(count);
    if (bits >= 64) return {a.low_ << (bits - 64), 0};
    return bits == 0 ? a : Int(a.high() << bits | a.low_ >> (64 - bits), a.low_ << bits);
  }
  friend constexpr Int operator>>(Int a, Int count) {
    const auto bits = static_cast<unsigned>(count);
    if (bits >= 64) return a.high_ >> (bits - 64);
    return bits == 0 ? a : Int(static_cast<std::uint64_t>(a.high_ >> bits), a.low_ >> bits | a.high() << (64 - bits));
  }
  constexpr Int& operator+=(Int other) { return *this = *this + other; }

  friend std::string describe(Int value) {
    const auto [rest, last] = divide(value, 10);
    const int digit = static_cast<int>(last);
    return rest == 0 ? std::to_string(digit) : describe(rest) + std::to_string(digit < 0 ? -digit : digit);
  }

 private:
  constexpr SoftInt128(std::uint64_t high, std::uint64_t low) : high_(static_cast<std::int64_t>(high)), low_(low) {}
  constexpr std::uint64_t high() const { return static_cast<std::uint64_t>(high_); }

  /// The quotient and the remainder. The magnitude of `b` must be under 2 to the 126th.
  static constexpr std::pair<Int, Int> divide(Int a, Int b) {
    const Int dividend = a < 0 ? -a : a;
    const Int divisor = b < 0 ? -b : b;
    Int quotient;
    Int rest;
    if (dividend.high_ == 0 && divisor.high_ == 0) {
      quotient = dividend.low_ / divisor.low_;
      rest = dividend.low_ % divisor.low_;
    } else {
      for (int bit = 127; bit >= 0; --bit) {
        rest = (rest << 1) + (dividend >> bit & 1);
        quotient = (quotient << 1) + (rest >= divisor ? 1 : 0);
        if (rest >= divisor) rest = rest - divisor;
      }
    }
    return {(a < 0) != (b < 0) ? -quotient : quotient, a < 0 ? -rest : rest};
  }

  std::int64_t high_ = 0;
  std::uint64_t low_ = 0;
};

}  // namespace irvet
