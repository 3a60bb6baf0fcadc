#include "cpu/training/detector_training.h"

#include <mutex>

#include "core/learning/suppression.h"
#include "cpu/bands.h"
#include "cpu/training/detector_shape.h"
#include "cpu/training/linear_fit.h"
#include "cpu/training/window_sampler.h"

namespace ks::cpu {
namespace {

constexpr int mining_rounds = 2;
constexpr double svm_cost = 0.01;
constexpr double most_false_overlap = 0.3;  // with an object, of a window that is learned as false
constexpr float look_alike_score = -0.2F;

// A candidate is a false peak that has just been found. The highest of all pictures become background.
enum class Role : std::uint8_t { object, mistake, background, candidate };

struct Sample {
  Role role;
  std::vector<std::uint8_t> features;
  Box box{};        // of a background sample or a candidate
  float score = 0;  // of a candidate
};

// How many samples of each sort there are in all.
struct Budget {
  std::size_t objects;
  std::size_t random;
  std::size_t mined;  // in each round
  int copies_of_mistake;
};

Budget budget_for(const Examples& examples, int length) {
  // LIBLINEAR takes 16 bytes for each feature of each sample.
  const std::size_t room = std::min(36'000'000 / length, 7000);
  const std::size_t boxes = object_count(examples);
  const std::size_t objects = std::min(boxes * std::clamp<std::size_t>(120 / boxes, 10, 40), room / 3);
  const std::size_t backgrounds = std::min(room - objects, 500 + 3 * objects);
  std::size_t mistakes = 1;
  for (const MarkedPicture& picture : examples) mistakes += picture.mistakes.size();
  return {objects, backgrounds * 3 / 10, backgrounds * 7 / 10 / mining_rounds,
          static_cast<int>(std::clamp<std::size_t>(400 / mistakes, 2, 20))};
}

// Divides a total among items by their weights, so that the parts add up to it.
class Shares {
 public:
  void add(std::size_t weight) { ends_.push_back(ends_.back() + weight); }
  int of(std::size_t item, std::size_t total) const {
    const std::size_t all = std::max<std::size_t>(ends_.back(), 1);
    return static_cast<int>(total * ends_[item + 1] / all - total * ends_[item] / all);
  }

 private:
  std::vector<std::size_t> ends_{0};
};

bool touches(const Box& box, std::span<const Box> others, double least) {
  return std::ranges::any_of(others, [&](const Box& other) { return overlap(box, other) > least; });
}

class DetectorTrainer {
 public:
  explicit DetectorTrainer(const DetectorTask& task)
      : task_(task),
        all_boxed_(task.are_crops || task.settings.is_all_boxed(task.examples.size())),
        detector_(untrained_detector(task.examples, task.settings, !task.are_crops)),
        budget_(budget_for(task.examples, detector_.layout.length())),
        samples_(task.examples.size()) {
    for (const MarkedPicture& picture : task.examples) {
      by_objects_.add(picture.objects.size());
      by_background_.add(task.are_crops && !picture.objects.empty() ? 0 : 1);
    }
  }

  Detector train(const Training& training) {
    constexpr double rounds = mining_rounds + 1;
    for (int round = 0; round <= mining_rounds; ++round) {
      for_each_picture(training.part(round / rounds, (round + 0.5) / rounds), [&](std::size_t index,
                                                                                  WindowSampler& sampler) {
        round == 0 ? take_first_samples(index, sampler) : mine(index, round, sampler, training.stop);
      });
      keep_hardest();
      fit();
      training.report((round + 1) / rounds);
    }
    return detector_;
  }

 private:
  void for_each_picture(const Training& training,
                        const std::function<void(std::size_t, WindowSampler&)>& use) {
    const int inner_threads = std::max(training.threads / static_cast<int>(samples_.size()), 1);
    std::mutex reporting;
    double done = 0;
    for_each_item(samples_.size(), training.threads, [&](std::size_t index) {
      WindowSampler sampler(detector_, task_.picture(index), inner_threads);
      use(index, sampler);
      const std::scoped_lock lock(reporting);
      training.report(++done / static_cast<double>(samples_.size()));
    });
  }

  void take_first_samples(std::size_t index, WindowSampler& sampler) {
    const MarkedPicture& picture = task_.examples[index];
    std::vector<Sample>& samples = samples_[index];
    Dice dice(task_.settings.seed, index);
    const auto add_copies = [&](Role role, const Box& box, int count) {
      for (int i = 0; i < count; ++i) {
        const bool mirrored = role == Role::object && i % 2 == 1;
        samples.push_back({role, sampler.features(i < 2 ? sampler.on_box(box, mirrored)
                                                        : sampler.near_box(box, mirrored, dice))});
      }
    };
    const int copies = by_objects_.of(index, budget_.objects);
    const int objects = static_cast<int>(picture.objects.size());
    for (int i = 0; i < objects; ++i)
      add_copies(Role::object, picture.objects[i],
                 band_start(i + 1, objects, copies) - band_start(i, objects, copies));
    for (const Box& box : picture.mistakes) add_copies(Role::mistake, box, budget_.copies_of_mistake);

    int wanted = by_background_.of(index, budget_.random);
    for (int tries = 5 * wanted; wanted > 0 && tries > 0; --tries) {
      const Box whole{0, 0, sampler.size().width, sampler.size().height};
      const Sampling window =
          task_.are_crops && wanted == 1 ? sampler.on_box(whole, false) : sampler.anywhere(dice);
      if (touches(sampler.box_of(window), picture.objects, most_false_overlap)) continue;
      samples.push_back({Role::background, sampler.features(window), sampler.box_of(window)});
      --wanted;
    }
  }

  // Adds the picture's highest false peaks. Where not all objects have boxes, the peaks that score like
  // objects are taken for objects, and are learned neither as true nor as false.
  void mine(std::size_t index, int round, WindowSampler& sampler, const std::stop_token& stop) {
    int wanted = by_background_.of(index, 3 * budget_.mined);
    if (wanted == 0) return;
    const MarkedPicture& picture = task_.examples[index];
    const std::vector<Box>& places =
        round > 1 && !picture.mistakes.empty() ? picture.mistakes : picture.objects;
    const Pyramid pyramid =
        sampler.pyramid_around(places.empty() ? Box{0, 0, sampler.size().width, sampler.size().height}
                               : round > 1    ? places.back()
                                              : places.front());
    const std::vector<Detection> peaks = sampler.peaks(pyramid, -1, stop);
    std::vector<Box> spared = picture.objects;
    for (const Detection& found : all_boxed_ ? std::vector<Detection>{} : suppressed(peaks)) {
      if (found.score > look_alike_score && !touches(found.box, picture.mistakes, 0.5))
        spared.push_back(found.box);
    }
    std::vector<Sample>& samples = samples_[index];
    std::erase_if(samples, [&](const Sample& sample) {
      return sample.role == Role::background && touches(sample.box, spared, most_false_overlap);
    });
    for (auto peak = peaks.begin(); peak != peaks.end() && wanted > 0; ++peak) {
      const bool is_mistake =
          touches(peak->box, picture.mistakes, 0.5) && !touches(peak->box, picture.objects, 0.5);
      if (!is_mistake && (touches(peak->box, spared, most_false_overlap) ||
                          std::ranges::count(samples, peak->box, &Sample::box) > 0))
        continue;
      const int copies = is_mistake ? budget_.copies_of_mistake / 2 : 1;
      samples.insert(samples.end(), copies,
                     {is_mistake ? Role::mistake : Role::candidate,
                      sampler.features(pyramid.window_at(peak->column, peak->row)), peak->box, peak->score});
      wanted -= copies;
    }
  }

  // Older samples all stay. A detector that forgot them would swing back to their mistakes.
  void keep_hardest() {
    std::vector<Sample*> candidates;
    for (std::vector<Sample>& samples : samples_) {
      for (Sample& sample : samples) {
        if (sample.role == Role::candidate) candidates.push_back(&sample);
      }
    }
    std::ranges::sort(candidates, {}, [](const Sample* sample) { return -sample->score; });
    candidates.resize(std::min(candidates.size(), budget_.mined));
    for (Sample* sample : candidates) sample->role = Role::background;
    for (std::vector<Sample>& samples : samples_)
      std::erase_if(samples, [](const Sample& sample) { return sample.role == Role::candidate; });
  }

  void fit() {
    std::vector<const Sample*> all;
    for (const std::vector<Sample>& samples : samples_) {
      for (const Sample& sample : samples) all.push_back(&sample);
    }
    const auto is_object = [](const Sample* sample) { return sample->role == Role::object; };
    if (std::ranges::all_of(all, is_object))
      throw Error("the boxes leave no background to learn from; use a picture with more around the objects");
    const ReadRow read = [&](std::size_t row, std::span<double> values) {
      std::ranges::copy(all[row]->features, values.begin());
    };
    // The features are centred, which the solver needs fewer steps for, and keep their own scale.
    Scaling scaling = standard_scaling(all.size(), detector_.layout.length(), read);
    std::ranges::fill(scaling.factors, 1 / feature_unit);
    const LinearClass fitted =
        LinearProblem(all.size(), std::move(scaling), read)
            .fit([&](std::size_t row) { return is_object(all[row]); }, Loss::squared_hinge, svm_cost, 0.05);
    double largest = 0;
    for (const double weight : fitted.weights) largest = std::max(largest, std::abs(weight));
    if (largest < 1e-12)
      throw Error("the boxes look just like their background; box objects that can be seen");
    detector_.unit = static_cast<float>(largest / INT8_MAX);
    detector_.bias = static_cast<float>(fitted.bias);
    detector_.weights.clear();
    for (const double weight : fitted.weights)
      detector_.weights.push_back(static_cast<std::int8_t>(std::lround(weight / detector_.unit)));
  }

  const DetectorTask& task_;
  bool all_boxed_;
  Detector detector_;
  Budget budget_;
  Shares by_objects_;  // of the pictures
  Shares by_background_;
  std::vector<std::vector<Sample>> samples_;  // of each picture
};

}  // namespace

Detector train_detector(const DetectorTask& task, const Training& training) {
  return DetectorTrainer(task).train(training);
}

}  // namespace ks::cpu
