// Traversals of a call graph. Neither recurses, so calls may nest to any depth.
//
// Functions are numbered from 0. `calls_of(function)` returns a span of its calls, each with a `callee` member.
// A call whose callee is not below `function_count` is unresolved, and is skipped.
#pragma once

#include <cstdint>

#include "base/flat_vector.h"

namespace irvet {

/// Visits every function once, depth first. `visit_call(caller, call, closes_cycle)` runs after the callee is finished,
/// unless the call closes a cycle. `finish(function)` runs after all of that function's calls.
template <typename CallsOf, typename VisitCall, typename Finish>
void visit_callees_first(std::uint32_t function_count, CallsOf calls_of, VisitCall visit_call, Finish finish) {
  constexpr std::uint32_t kUnvisited = ~std::uint32_t{0}, kFinished = kUnvisited - 1;
  struct State {
    std::uint32_t next_call;
    std::uint32_t caller;  ///< these links are the stack
  };
  FlatVector<State> states;
  states.resize(function_count, {kUnvisited, 0});
  for (std::uint32_t root = 0; root < function_count; ++root) {
    if (states[root].next_call != kUnvisited) continue;
    states[root] = {0, function_count};
    for (std::uint32_t function = root; function != function_count;) {
      State& state = states[function];
      const auto calls = calls_of(function);
      if (state.next_call == calls.size()) {
        state.next_call = kFinished;
        finish(function);
        function = state.caller;
        continue;
      }
      const auto& call = calls[state.next_call];
      const auto callee = static_cast<std::uint32_t>(call.callee);
      if (callee < function_count && states[callee].next_call == kUnvisited) {
        states[callee] = {0, function};
        function = callee;
        continue;
      }
      ++state.next_call;
      if (callee < function_count) visit_call(function, call, states[callee].next_call != kFinished);
    }
  }
}

/// Propagates a property from the functions in `queue` to their callees, breadth first.
/// `update(caller, call)` returns whether it changed the callee, whose own calls are then visited again.
template <typename CallsOf, typename Update>
void propagate_to_callees(std::uint32_t function_count, FlatVector<std::uint32_t> queue, CallsOf calls_of,
                          Update update) {
  for (std::size_t next = 0; next < queue.size(); ++next) {
    const std::uint32_t caller = queue[next];
    for (const auto& call : calls_of(caller))
      if (const auto callee = static_cast<std::uint32_t>(call.callee); callee < function_count && update(caller, call))
        queue.push_back(callee);
  }
}

}  // namespace irvet
