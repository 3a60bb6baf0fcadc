#include "io/learning/reports.h"

#include <fmt/core.h>

#include "io/formats/csv.h"

namespace ks::io {

void write_precision_csv(OutputFile& file, const PrecisionCurve& curve) {
  file.write("threshold,precision,recall\n");
  for (const PrecisionCurve::Step& step : curve.steps)
    file.write(fmt::format("{:.6f},{:.6f},{:.6f}\n", step.threshold, step.precision, step.recall));
}

void write_validation_csv(OutputFile& file, const Validation& validation) {
  file.write("filename,label,predicted,fold\n");
  for (const Validation::Picture& picture : validation.pictures)
    file.write(fmt::format("{},{},{},{}\n", csv_text(picture.name),
                           csv_text(validation.labels[picture.label]),
                           csv_text(validation.labels[picture.predicted]), picture.fold));
}

}  // namespace ks::io
