// The module irvet._native. It passes results as JSON, from which the package makes its own classes.
#include <irvet/device.h>
#include <irvet/irvet.h>
#include <irvet/render.h>
#include <irvet/rules.h>
#include <nanobind/nanobind.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include <deque>
#include <mutex>

namespace nb = nanobind;

namespace {

/// Borrows the bytes of a Python object.
class Buffer {
 public:
  explicit Buffer(nb::handle object) {
    if (PyObject_GetBuffer(object.ptr(), &view_, PyBUF_SIMPLE) != 0) throw nb::python_error();
  }
  Buffer(const Buffer&) = delete;
  Buffer& operator=(const Buffer&) = delete;
  ~Buffer() { PyBuffer_Release(&view_); }

  std::string_view bytes() const { return {static_cast<const char*>(view_.buf), static_cast<std::size_t>(view_.len)}; }

 private:
  Py_buffer view_{};
};

struct Device {
  std::shared_ptr<const irvet::Device> device;
};

/// A buffer, its name, and the position of its format in irvet::Format, if the caller gave one.
using Module = std::tuple<nb::object, std::string, std::optional<std::uint8_t>>;

struct Input {
  explicit Input(const Module& module) : buffer(std::get<0>(module)), name(std::get<1>(module)) {
    const std::optional<std::uint8_t> given = std::get<2>(module);
    format = given ? irvet::Format{*given} : irvet::detect_format(buffer.bytes(), name);
    if (!format) format = irvet::guess_text_format(buffer.bytes());
  }

  Buffer buffer;
  std::string name;
  std::optional<irvet::Format> format;
};

template <typename Value>
struct Result {
  Value value;
  std::string name;
};
using Checked = Result<irvet::Report>;
using Required = Result<irvet::RequirementsResult>;

class Validator {
 public:
  Validator(const std::vector<std::string>& flags, const std::vector<Device>& devices) {
    irvet::Options options = irvet::parse_options(flags);
    for (const Device& each : devices) options.devices.push_back(each.device);
    validator_.set_options(std::move(options));
  }

  Checked check(const Module& module) {
    const Input input(module);
    return {without_gil([&] { return validator_.check(input.buffer.bytes(), input.format); }), input.name};
  }

  Required requirements(const Module& module) {
    const Input input(module);
    return {without_gil([&] { return validator_.requirements(input.buffer.bytes(), input.format); }), input.name};
  }

  std::pair<Checked, nb::bytes> print(const Module& module, bool draws) {
    const Input input(module);
    irvet::PrintResult result = without_gil([&] {
      const std::string_view bytes = input.buffer.bytes();
      return draws ? validator_.draw(bytes, input.format) : validator_.print(bytes, input.format);
    });
    return {{std::move(result.report), input.name}, nb::bytes(result.text.data(), result.text.size())};
  }

  std::vector<Checked> check_pipeline(const std::vector<Module>& modules) {
    const std::deque<Input> inputs(modules.begin(), modules.end());
    irvet::Pipeline pipeline;
    for (const Input& input : inputs) pipeline.inputs.push_back({input.buffer.bytes(), input.format, input.name});
    std::vector<Checked> results;
    for (irvet::Report& report : without_gil([&] { return validator_.check_pipeline(pipeline); }))
      results.push_back({std::move(report), inputs[results.size()].name});
    return results;
  }

 private:
  template <typename Action>
  auto without_gil(const Action& action) -> decltype(action()) {
    const nb::gil_scoped_release release;
    const std::lock_guard lock(mutex_);
    return action();
  }

  irvet::Validator validator_;
  std::mutex mutex_;
};

template <typename Bound>
nb::class_<Bound> bind_result(nb::module_& module, const char* name) {
  return nb::class_<Bound>(module, name)
      .def("json", [](const Bound& result) { return irvet::render_json(result.value, result.name); })
      .def("text",
           [](const Bound& result, bool color) { return irvet::render_text(result.value, result.name, color); });
}

}  // namespace

NB_MODULE(_native, module) {  // NOLINT(performance-unnecessary-value-param)
  module.attr("version") = irvet_version();
  module.def("rules", [](std::string_view prefix) {
    std::vector<std::string> lines;
    for (const irvet::RuleInfo& rule : irvet::list_rules(prefix)) lines.push_back(irvet::render_json(rule));
    return lines;
  });
  module.def("is_text", [](std::string_view text) { return irvet::guess_text_format(text).has_value(); });
  module.def("profile", [](const std::vector<const Required*>& results) {
    std::vector<irvet::Requirements> shaders;
    for (const Required* result : results) {
      shaders.push_back({.vulkan_needs = result->value.requirements.vulkan_needs});
      if (!shaders.back().vulkan_needs) throw std::invalid_argument("no Vulkan device can run " + result->name);
    }
    return irvet::vulkan_profile(shaders);
  });

  bind_result<Checked>(module, "Checked");
  bind_result<Required>(module, "Required");
  nb::class_<Device>(module, "Device")
      .def("__init__",
           [](Device* self, nb::handle json, std::string_view profile) {
             new (self) Device{irvet::parse_device(Buffer(json).bytes(), profile)};
           })
      .def("name", [](const Device& self) {
        const std::string& name = irvet::device_name(*self.device);
        return nb::bytes(name.data(), name.size());
      });
  nb::class_<Validator>(module, "Validator")
      .def(nb::init<const std::vector<std::string>&, const std::vector<Device>&>())
      .def("check", &Validator::check)
      .def("requirements", &Validator::requirements)
      .def("print", &Validator::print)
      .def("check_pipeline", &Validator::check_pipeline);
}
