#include "cli/batch/batch.h"

#include <algorithm>
#include <condition_variable>
#include <deque>
#include <exception>
#include <map>
#include <mutex>
#include <system_error>
#include <thread>
#include <utility>

#include "cli/batch/embedded.h"
#include "cli/batch/hex_dump.h"
#include "cli/batch/input_file.h"
#include "cli/batch/read_ahead.h"
#include "engine/formats.h"
#include "engine/input_rules.h"

namespace irvet::cli {
namespace {

constexpr std::size_t kMaxJobs = 256;
/// How many outcomes and diagnostics may wait for a slow input ahead of them. It bounds the memory of a batch.
constexpr std::size_t kMaxBacklog = 4096;
/// How many files all threads together may have open to read them ahead.
constexpr std::size_t kMaxOpenFiles = 64;

/// Consecutive inputs, which one thread takes at once.
using Group = std::span<const InputPath>;

Outcome unchecked(const Rule& rule, std::string message) {
  return {{.valid = false, .diagnostics = {{.rule = rule.id, .message = std::move(message)}}}};
}

/// What one thread reuses from input to input.
class Worker {
 public:
  explicit Worker(const Batch& batch) : batch_(batch) {}

  /// How many inputs it should take next, to read them ahead.
  std::size_t group_size() const { return last_input_was_small_ ? ReadAhead::kMaxFiles : 1; }

  /// Calls `deliver(input, outcome)` for each of at most `group_size()` inputs.
  template <typename Callback>
  void process(Group group, const Callback& deliver) {
    for (std::size_t i = 0; i < group.size(); ++i) deliver(group[i], outcome_of(group, i));
  }

 private:
  Outcome outcome_of(Group group, std::size_t index) {
    const InputPath& input = group[index];
    // Without a format, only the start of an unknown file would be read.
    const std::optional<Format> format = batch_.scan ? Format::Spv : batch_.format;
    try {
      if (group.size() > 1) {
        if (index == 0) read_ahead_.read(group, tools_.folders);
        if (const std::optional<std::string_view> bytes = read_ahead_.bytes_of(index))
          return run_task(input, *bytes, format ? format : detect_input_format(*bytes, input.path));
      }
      const InputFile file(input, format, tools_);
      return run_task(input, file.bytes(), file.format());
    } catch (const ReadError& error) {
      return unchecked(*error.rule, error.message);
    } catch (const std::bad_alloc&) {
      return unchecked(engine::kOutOfMemory, "not enough memory to check the input");
    }
  }

  Validator& validator_for(const Options& options) {
    if (const auto found = validators_.find(&options); found != validators_.end()) return found->second;
    Options raised = options;
    if (raised.max_errors != 0) raised.max_errors += batch_.extra_errors;
    return validators_.try_emplace(&options, std::move(raised)).first->second;
  }

  Outcome run_task(const InputPath& input, std::string_view bytes, std::optional<Format> format) {
    last_input_was_small_ = bytes.size() < ReadAhead::kByteLimit;
    Validator& validator = validator_for(input.options ? *input.options : batch_.options);
    if (batch_.scan) return scan_input(input, bytes, batch_.task, validator);
    if (format == Format::Spv && !engine::format_by_magic(bytes)) {
      if (const std::optional<std::string> module = decode_hex_dump(bytes))
        return batch_.task(validator, *module, format);
      if (!batch_.format) format = engine::format_by_suffix(input.path);  // it only started like a dump
    }
    Outcome outcome = batch_.task(validator, bytes, format);
    if (format.value_or(Format::Spv) == Format::Spv) suggest_scan(bytes, outcome.report);
    return outcome;
  }

  const Batch& batch_;
  std::map<const Options*, Validator> validators_;
  ReadingTools tools_;
  ReadAhead read_ahead_;
  bool last_input_was_small_ = false;
};

void deliver_modules(const Deliver& deliver, const InputPath& input, Outcome&& outcome) {
  if (outcome.embedded.empty() && !outcome.is_skipped) return deliver(input, std::move(outcome));
  for (EmbeddedOutcome& each : outcome.embedded) deliver(each.input, std::move(each.outcome));
}

/// Hands out inputs in order. Whichever thread finishes the oldest one delivers it, and any finished ones behind it.
class Scheduler {
 public:
  Scheduler(const Batch& batch, const Deliver& deliver, std::size_t jobs)
      : batch_(batch), deliver_(deliver), jobs_(jobs) {}

  void work() {
    std::unique_lock lock(mutex_, std::defer_lock);
    try {
      Worker worker(batch_);
      for (Group group = claim(1); !group.empty(); group = claim(worker.group_size()))
        worker.process(group, [&](const InputPath& input, Outcome&& outcome) {
          lock.lock();  // and if delivery throws, it stays locked until `failure_` is set
          if (!failure_) finish(static_cast<std::size_t>(&input - batch_.inputs.data()), std::move(outcome));
          lock.unlock();
        });
    } catch (...) {
      if (!lock) lock.lock();
      failure_ = std::current_exception();
      has_room_.notify_all();
    }
  }

  void rethrow_failure() const {
    if (failure_) std::rethrow_exception(failure_);
  }

 private:
  static std::size_t weight_of(const Outcome& outcome) {
    std::size_t weight = 1 + outcome.report.diagnostics.size();
    for (const EmbeddedOutcome& each : outcome.embedded) weight += weight_of(each.outcome);
    return weight;
  }

  /// Empty if no input is left. The last groups are smaller, so that the threads finish at about the same time.
  Group claim(std::size_t wanted) {
    constexpr std::size_t kMinGroupsPerJob = 16;
    std::unique_lock lock(mutex_);
    has_room_.wait(lock, [&] { return failure_ || backlog_ < kMaxBacklog; });
    const Group rest = batch_.inputs.subspan(delivered_ + waiting_.size());
    if (failure_ || rest.empty()) return {};
    const std::size_t share = std::min(kMaxOpenFiles, rest.size() / kMinGroupsPerJob) / jobs_;
    const std::size_t count = std::clamp<std::size_t>(share, 1, wanted);
    waiting_.resize(waiting_.size() + count);
    return rest.first(count);
  }

  void finish(std::size_t index, Outcome outcome) {
    backlog_ += weight_of(outcome);
    waiting_[index - delivered_] = std::move(outcome);
    for (; !waiting_.empty() && waiting_.front(); waiting_.pop_front()) {
      backlog_ -= weight_of(*waiting_.front());
      deliver_modules(deliver_, batch_.inputs[delivered_++], std::move(*waiting_.front()));
    }
    if (backlog_ < kMaxBacklog) has_room_.notify_all();
  }

  const Batch& batch_;
  const Deliver& deliver_;
  std::size_t jobs_;
  std::mutex mutex_;
  std::condition_variable has_room_;
  std::deque<std::optional<Outcome>> waiting_;  // one for each input that is claimed but not delivered
  std::size_t delivered_ = 0;
  std::size_t backlog_ = 0;
  std::exception_ptr failure_;
};

std::size_t count_jobs(const Batch& batch) {
  const std::size_t jobs = batch.jobs != 0 ? batch.jobs : os::usable_cores();
  return std::min({jobs, batch.inputs.size(), kMaxJobs});
}

}  // namespace

Outcome check_module(Validator& validator, std::string_view bytes, std::optional<Format> format) {
  return {validator.check(bytes, format)};
}

Outcome find_requirements(Validator& validator, std::string_view bytes, std::optional<Format> format) {
  RequirementsResult result = validator.requirements(bytes, format);
  return {std::move(result.report), std::move(result.requirements)};
}

void run_batch(const Batch& batch, const Deliver& deliver) {
  const std::size_t jobs = count_jobs(batch);
  if (jobs <= 1) {
    Worker worker(batch);
    for (Group rest = batch.inputs; !rest.empty();) {
      const Group group = rest.first(std::min(rest.size(), worker.group_size()));
      worker.process(group, [&](const InputPath& input, Outcome&& outcome) {
        deliver_modules(deliver, input, std::move(outcome));
      });
      rest = rest.subspan(group.size());
    }
    return;
  }
  Scheduler scheduler(batch, deliver, jobs);
  std::vector<std::thread> threads;
  threads.reserve(jobs - 1);
  try {
    while (threads.size() < jobs - 1) threads.emplace_back([&] { scheduler.work(); });
  } catch (const std::system_error&) {  // NOLINT(bugprone-empty-catch): the threads that did start do all the work
  }
  scheduler.work();
  for (std::thread& thread : threads) thread.join();
  scheduler.rethrow_failure();
}

}  // namespace irvet::cli
