#pragma once

#include "core/inspect/explanation.h"

// The `survey` and `explain` functions of the built-in operations. They use the kernels' own formulas.
namespace ks {

Explanation explain_blur(const Parameters& parameters, Pixels input, const Survey& survey,
                         const Probe& probe);
Explanation explain_convolve(const Parameters& parameters, Pixels input, const Survey& survey,
                             const Probe& probe);
Explanation explain_sobel(const Parameters& parameters, Pixels input, const Survey& survey,
                          const Probe& probe);
Survey survey_levels(const Parameters& parameters, const Buffer& picture);
Explanation explain_equalize(const Parameters& parameters, Pixels input, const Survey& survey,
                             const Probe& probe);
Explanation explain_lbp(const Parameters& parameters, Pixels input, const Survey& survey, const Probe& probe);
Explanation explain_hog(const Parameters& parameters, Pixels input, const Survey& survey, const Probe& probe);

}  // namespace ks
