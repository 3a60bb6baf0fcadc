#include "core/learning/pyramid.h"
#include "io/workspace/model_file.h"
#include "tests/fuzz/fuzz.h"

void ks::test::fuzz(std::string_view bytes) {
  const Model model = io::model_in(io::JsonNode(bytes));
  if (model.detector) plan_pyramid(*model.detector, {640, 480});
  const std::string saved = io::format_model(model);
  require(io::format_model(io::model_in(io::JsonNode(saved))) == saved, "saving keeps the model");
}
