// Asks Z3 whether some input makes conditions true.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Solver.h"

#include "Query.h"

namespace mlir::guard::eval {

namespace {

/// Since the context was made.
uint64_t countSteps(Z3_context z, Z3_solver solver) {
  Z3_stats statistics = Z3_solver_get_statistics(z, solver);
  Z3_stats_inc_ref(z, statistics);
  uint64_t steps = 0;
  for (unsigned i = 0; i < Z3_stats_size(z, statistics); ++i)
    if (StringRef(Z3_stats_get_key(z, statistics, i)) == "rlimit count")
      steps = Z3_stats_is_uint(z, statistics, i)
                  ? Z3_stats_get_uint_value(z, statistics, i)
                  : static_cast<uint64_t>(
                        Z3_stats_get_double_value(z, statistics, i));
  Z3_stats_dec_ref(z, statistics);
  return steps;
}

/// Z3's own choice of tactics takes longer to set up than most queries do.
Z3_solver makeSolver(Z3_context z, ArrayRef<const char *> tactics,
                     uint64_t steps) {
  Z3_tactic all = Z3_mk_tactic(z, "simplify");
  Z3_tactic_inc_ref(z, all);
  for (const char *name : tactics) {
    Z3_tactic next = Z3_mk_tactic(z, name);
    Z3_tactic_inc_ref(z, next);
    Z3_tactic both = Z3_tactic_and_then(z, all, next);
    Z3_tactic_inc_ref(z, both);
    Z3_tactic_dec_ref(z, next);
    Z3_tactic_dec_ref(z, std::exchange(all, both));
  }
  Z3_solver solver = Z3_mk_solver_from_tactic(z, all);
  Z3_solver_inc_ref(z, solver);
  Z3_tactic_dec_ref(z, all);
  Z3_params limits = Z3_mk_params(z);
  Z3_params_inc_ref(z, limits);
  Z3_params_set_uint(z, limits, Z3_mk_string_symbol(z, "rlimit"),
                     std::clamp<uint64_t>(steps, 1, INT32_MAX));
  // Ctrl-C is for the process, not for the query.
  Z3_params_set_bool(z, limits, Z3_mk_string_symbol(z, "ctrl_c"), false);
  Z3_solver_set_params(z, solver, limits);
  Z3_params_dec_ref(z, limits);
  return solver;
}

Assignment readModel(Z3_context z, Z3_solver solver, const Query &query,
                     ArrayRef<Z3_ast> made) {
  Assignment values;
  Z3_model model = Z3_solver_get_model(z, solver);
  if (!model)
    return values;
  Z3_model_inc_ref(z, model);
  for (auto [term, expression] : llvm::zip(query.order, made)) {
    Z3_ast value = nullptr;
    Cell cell;
    uint64_t bits = 0;
    if (!query.terms.is(Operator::Input, term) ||
        !Z3_model_eval(z, model, expression, true, &value))
      continue;
    if (Z3_get_numeral_uint64(z, value, &bits))
      cell.integer = static_cast<int64_t>(
          query.terms.head(term).width == 0 ? rankOf(bits) : bits);
    else
      Z3_get_numeral_int64(z, value, &cell.integer);
    values.emplace_back(term, cell);
  }
  Z3_model_dec_ref(z, model);
  return values;
}

} // namespace

Solver::~Solver() {
  if (context)
    Z3_del_context(context);
}

Solver::Answer Solver::solveAs(Theory theory, const Query &query,
                               ArrayRef<Term> conditions, uint64_t &steps,
                               Assignment &model) {
  // What a query costs before Z3 counts, and how much longer a step takes in
  // arithmetic than in SAT.
  constexpr uint64_t kStepsPerQuery = 10'000, kArithmeticStep = 8;
  uint64_t setup = kStepsPerQuery + (query.gates * (query.hasFloats ? 1 : 4));
  if (steps <= setup || query.isTooLarge)
    return Answer::Unknown;
  if (!context) {
    Z3_config config = Z3_mk_config();
    context = Z3_mk_context(config);
    Z3_del_config(config);
    Z3_set_error_handler(context, nullptr);
  }
  Z3_context z = context;
  bool isBits = theory == Theory::Bits;
  std::vector<Z3_ast> made =
      (isBits ? encodeAsBits : encodeAsNumbers)(z, query);
  if (made.empty())
    return Answer::Unknown;

  steps -= setup;
  uint64_t weight = isBits ? 1 : kArithmeticStep;
  Z3_solver solver =
      isBits ? makeSolver(z,
                          {"propagate-values",
                           query.hasFloats ? "ackermannize_bv" : "solve-eqs",
                           "simplify", "bit-blast", "sat"},
                          steps)
             : makeSolver(z, "smt", steps / weight);
  auto like = [&](Z3_ast x, int64_t value) {
    return Z3_mk_int64(z, value, Z3_get_sort(z, x));
  };
  for (Term condition : conditions) {
    Z3_ast x = query.find(made, condition);
    Z3_solver_assert(z, solver, Z3_mk_not(z, Z3_mk_eq(z, x, like(x, 0))));
  }
  for (auto [term, x] : llvm::zip(query.order, made))
    if (unsigned width = query.terms.head(term).width;
        !isBits && query.terms.is(Operator::Input, term)) {
      Z3_solver_assert(z, solver,
                       Z3_mk_ge(z, x, like(x, llvm::minIntN(width))));
      Z3_solver_assert(z, solver,
                       Z3_mk_le(z, x, like(x, llvm::maxIntN(width))));
    }
  Z3_lbool found = Z3_solver_check(z, solver);
  uint64_t earlier =
      std::exchange(stepsTaken, std::max(stepsTaken, countSteps(z, solver)));
  steps -= std::min(steps, (stepsTaken - earlier) * weight);
  if (found == Z3_L_TRUE)
    model = readModel(z, solver, query, made);
  Z3_solver_dec_ref(z, solver);
  if (found == Z3_L_UNDEF)
    return Answer::Unknown;
  return found == Z3_L_TRUE ? Answer::Possible : Answer::Impossible;
}

Solver::Answer Solver::solve(const Terms &terms, ArrayRef<Term> conditions,
                             uint64_t &steps, Assignment &model) {
  Query query(terms, conditions);
  steps -= std::min<uint64_t>(steps, query.order.size() / 4);
  if (steps > 0 && !query.isTooLarge && impossible.contains(query.hash))
    return Answer::Impossible;
  Answer answer = Answer::Unknown;
  auto attempt = [&](Theory theory, uint64_t share) {
    if (answer != Answer::Unknown)
      return;
    steps -= share;
    answer = solveAs(theory, query, conditions, share, model);
    steps += share;
  };
  // SAT finds a counterexample soon or never. Of floats it can show but little.
  // With more, the numbers in Z3's tableau grow, which its steps do not count.
  constexpr size_t kMaxInputs = 2, kMaxProducts = 3;
  if (query.wideProducts > 0 && query.wideProducts <= kMaxProducts &&
      query.inputs <= kMaxInputs && !query.hasFloats) {
    attempt(Theory::Bits, steps / 16);
    attempt(Theory::Numbers, steps / 4 * 3);
  }
  attempt(Theory::Bits, steps / (query.hasFloats ? 8 : 2));
  if (answer == Answer::Impossible)
    impossible.insert(query.hash);
  return answer;
}

} // namespace mlir::guard::eval
