#pragma once

#include "workbench/model/exercise.h"
#include "workbench/run/examine.h"

namespace ks::engine {

// Judges answers to one exercise, in the simulator alone.
class Grader {
 public:
  // Of warps, for each run of an answer.
  static constexpr std::uint64_t max_instructions = 400'000'000;

  // `picture` is the exercise's own. Throws Error if the exercise's right answer does not run.
  Grader(workbench::Exercise exercise, const Buffer& picture, int threads, std::stop_token stop = {});

  // Any fault of the answer is in the verdict, whose checks are the same for every answer. Throws Error only
  // if the compiler is missing, and Cancelled.
  workbench::Verdict judge(const KernelFile& answer) const;
  // The verdict on an answer that could not even be read.
  workbench::Verdict refusal(const std::string& reason) const;

 private:
  struct Trial {
    Buffer picture;
    std::map<std::string, double> sliders;
    std::vector<Buffer> right;
  };

  workbench::KernelRun run_of(Parameters parameters, const Trial& trial) const;
  void try_answer(const OperationRef& answer, const Trial& trial, workbench::Verdict& verdict) const;

  workbench::Exercise exercise_;
  int threads_;
  std::stop_token stop_;
  std::vector<Trial> trials_;
};

}  // namespace ks::engine
