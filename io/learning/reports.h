#pragma once

#include "core/learning/evaluation.h"
#include "io/file/output_file.h"

namespace ks::io {

void write_precision_csv(OutputFile& file, const PrecisionCurve& curve);
// A row for each picture, from which the accuracy and the confusion matrix follow.
void write_validation_csv(OutputFile& file, const Validation& validation);

}  // namespace ks::io
