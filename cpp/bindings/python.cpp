// Carries Python objects across the C interface. It knows no family.
#include <pybind11/numpy.h>
#include <pybind11/pybind11.h>

#include <memory>
#include <vector>

#include "mixwell.h"

namespace py = pybind11;

namespace {

using Doubles = py::array_t<double, py::array::c_style>;

PyObject* fit_error = nullptr;

void check(mw_status status) {
  if (status == MW_OK) return;
  if (status == MW_INTERRUPTED) throw py::error_already_set();  // by `poll`
  PyObject* type = status == MW_INVALID      ? PyExc_ValueError
                   : status == MW_FIT_FAILED ? fit_error
                   : status == MW_NO_MEMORY  ? PyExc_MemoryError
                                             : PyExc_RuntimeError;
  const std::string message = mw_error();  // a quoted name may have been cut inside a character
  py::set_error(type, py::reinterpret_steal<py::object>(
                          PyUnicode_DecodeUTF8(message.data(), std::ssize(message), "replace")));
  throw py::error_already_set();
}

unsigned long main_thread = 0;

int poll(void* progress, size_t done) {
  const py::gil_scoped_acquire locked;
  if (PyErr_CheckSignals() != 0) return 1;
  if (progress == Py_None) return 0;
  const auto size = static_cast<Py_ssize_t>(done);
  return py::reinterpret_steal<py::object>(
             PyObject_CallFunction(static_cast<PyObject*>(progress), "n", size))
             ? 0
             : 1;
}

// Runs engine work without the GIL. Ctrl-C stops it, and so does an exception from `progress`.
void run(py::handle progress, auto work) {
  // Only the main thread gets signals, and another may not take the GIL while Python shuts down.
  const bool watched = !progress.is_none() || PyThread_get_thread_ident() == main_thread;
  mw_status status = MW_OK;
  {
    const py::gil_scoped_release unlocked;
    mw_watch(watched ? poll : nullptr, progress.ptr());
    status = work();
    mw_watch(nullptr, nullptr);
  }
  check(status);
}

struct Handle {
  std::unique_ptr<mw_object, decltype(&mw_release)> object;
};

// Marks an array that the engine is to fill.
struct Out {
  Doubles array;
};

bool is_ready(py::handle x) {
  return Doubles::check_(x) && (py::reinterpret_borrow<py::array>(x).flags() &
                                py::detail::npy_api::NPY_ARRAY_ALIGNED_) != 0;
}

// The C view of Python arguments. It keeps what it borrows alive while the GIL is released.
class Arguments {
 public:
  explicit Arguments(const py::dict& arguments) { fill(root, arguments, "an argument", 0); }

  mw_value root{};

 private:
  const char* utf8(py::handle text, size_t* size = nullptr) {
    Py_ssize_t length = 0;
    const char* characters = PyUnicode_AsUTF8AndSize(text.ptr(), &length);
    if (characters == nullptr) throw py::error_already_set();
    if (size != nullptr) *size = static_cast<size_t>(length);
    borrowed_.push_back(py::reinterpret_borrow<py::object>(text));
    return characters;
  }

  void fill(mw_value& node, py::handle x, const char* name, int depth) {
    if (depth > 100) throw py::value_error(std::string(name) + " is nested too deeply");
    PyObject* raw = x.ptr();
    if (x.is_none()) {
      node.kind = MW_NULL;
    } else if (PyFloat_Check(raw)) {
      node.kind = MW_NUMBER, node.as.number = PyFloat_AS_DOUBLE(raw);
    } else if (PyUnicode_Check(raw)) {
      node.kind = MW_TEXT, node.as.text = utf8(x, &node.size);
    } else if (PyLong_Check(raw)) {
      int overflow = 0;
      node.kind = PyBool_Check(raw) ? MW_BOOLEAN : MW_INTEGER;
      node.as.integer = PyLong_AsLongLongAndOverflow(raw, &overflow);
      if (overflow != 0)
        node.kind = MW_NUMBER, node.as.number = py::float_(py::reinterpret_borrow<py::object>(x));
    } else if (PyDict_Check(raw)) {
      mw_value* item = children(node, MW_MAP, py::len(x));
      for (const auto [key, entry] : py::reinterpret_steal<py::dict>(PyDict_Copy(raw))) {
        if (!PyUnicode_Check(key.ptr()))
          throw py::type_error("the keys of " + std::string(name) + " must be names");
        item->key = utf8(key);
        fill(*item, entry, item->key, depth + 1), ++item;
      }
    } else if (PyList_Check(raw) || PyTuple_Check(raw)) {
      const py::tuple entries(py::reinterpret_borrow<py::object>(x));
      mw_value* item = children(node, MW_LIST, entries.size());
      for (const py::handle entry : entries) fill(*item++, entry, name, depth + 1);
    } else {
      fill_other(node, x, name, depth);
    }
  }

  void fill_other(mw_value& node, py::handle x, const char* name, int depth) {
    borrowed_.push_back(py::reinterpret_borrow<py::object>(x));
    if (is_ready(x) && py::reinterpret_borrow<Doubles>(x).ndim() > 0) {
      const auto array = py::reinterpret_borrow<Doubles>(x);
      node.kind = MW_ARRAY, node.as.array = array.data(),
      node.size = static_cast<size_t>(array.size());
    } else if (py::isinstance<Handle>(x)) {
      node.kind = MW_OBJECT, node.as.object = x.cast<const Handle&>().object.get();
    } else if (py::isinstance<Out>(x)) {
      Doubles& array = x.cast<Out&>().array;
      node.kind = MW_BUFFER, node.as.buffer = array.mutable_data(),
      node.size = static_cast<size_t>(array.size());
    } else if (py::hasattr(x, "_for_engine")) {
      fill(node, x.attr("_for_engine"), name, depth + 1);
    } else if (py::hasattr(x, "tolist")) {  // NumPy's scalars and other arrays
      fill(node, x.attr("tolist")(), name, depth + 1);
    } else if (py::hasattr(x, "__float__")) {
      fill(node, py::float_(py::reinterpret_borrow<py::object>(x)), name, depth + 1);
    } else {
      throw py::type_error(std::string(name) + " cannot be a " + Py_TYPE(x.ptr())->tp_name);
    }
  }

  mw_value* children(mw_value& node, mw_kind kind, size_t count) {
    mw_value* items = nodes_.emplace_back(count).data();
    node.kind = kind, node.size = count, node.as.items = items;
    return items;
  }

  std::vector<std::vector<mw_value>> nodes_;
  std::vector<py::object> borrowed_;
};

py::object to_python(const mw_value& node) {
  switch (node.kind) {
    case MW_BOOLEAN: return py::bool_(node.as.integer != 0);
    case MW_INTEGER: return py::int_(node.as.integer);
    case MW_NUMBER: return py::float_(node.as.number);
    case MW_TEXT: return py::str(node.as.text, node.size);
    case MW_ARRAY: return Doubles(static_cast<py::ssize_t>(node.size), node.as.array);
    case MW_OBJECT: {
      Handle handle{{mw_retain(node.as.object), mw_release}};
      if (!handle.object) throw std::bad_alloc();
      return py::cast(std::move(handle));
    }
    case MW_LIST: {
      py::list list(node.size);
      for (size_t i = 0; i < node.size; ++i) list[i] = to_python(node.as.items[i]);
      return list;
    }
    case MW_MAP: {
      py::dict map;
      for (size_t i = 0; i < node.size; ++i)
        map[node.as.items[i].key] = to_python(node.as.items[i]);
      return map;
    }
    default: return py::none();
  }
}

py::object call(const char* operation, py::handle progress, const py::kwargs& keywords) {
  const Arguments arguments(keywords);
  mw_value* result = nullptr;
  run(progress, [&] { return mw_call(operation, &arguments.root, &result); });
  const std::unique_ptr<mw_value, decltype(&mw_free)> owner(result, mw_free);
  return to_python(*result);
}

// Takes a Python number or a plain array of doubles, and gives None for anything else.
py::object evaluate(const Handle& handle, int code, py::handle x) {
  const auto function = static_cast<mw_function>(code);
  if (PyFloat_Check(x.ptr()) || PyLong_CheckExact(x.ptr())) {
    const double point = py::float_(py::reinterpret_borrow<py::object>(x));
    double y = 0;
    check(mw_evaluate(handle.object.get(), function, &point, 1, &y));
    return py::float_(y);
  }
  if (Py_TYPE(x.ptr()) != py::detail::npy_api::get().PyArray_Type_ || !is_ready(x))
    return py::none();
  const auto points = py::reinterpret_borrow<Doubles>(x);
  Doubles out(std::vector(points.shape(), points.shape() + points.ndim()));
  double* y = out.mutable_data();
  run(Py_None, [&] {
    return mw_evaluate(handle.object.get(), function, points.data(),
                       static_cast<size_t>(points.size()), y);
  });
  return points.ndim() == 0 ? py::object(py::float_(*y)) : out;
}

// A few draws cost less than a general call's keywords do. Gives None for any other request.
py::object draw(const Handle& handle, py::handle count, py::handle seed) {
  if (!PyLong_CheckExact(count.ptr()) || !PyLong_CheckExact(seed.ptr())) return py::none();
  int overflow = 0;  // gives -1
  const std::int64_t n = PyLong_AsLongLongAndOverflow(count.ptr(), &overflow),
                     key = PyLong_AsLongLongAndOverflow(seed.ptr(), &overflow);
  if (n < 0 || n > 100'000 || key < 0) return py::none();
  Doubles out(n);
  run(Py_None, [&, y = out.mutable_data()] { return mw_draw(handle.object.get(), key, n, y); });
  return out;
}

}  // namespace

PYBIND11_MODULE(_core, module) {
  fit_error = PyErr_NewExceptionWithDoc(
      "mixwell.FitError", "A fit that can only collapse onto tied values, or does not converge.",
      PyExc_RuntimeError, nullptr);
  module.add_object("FitError", fit_error);
  py::class_<Handle>(module, "Handle").def("evaluate", evaluate).def("draw", draw);
  py::class_<Out>(module, "Out").def(py::init<Doubles>(), py::arg("array").noconvert());
  main_thread =
      py::module_::import("threading").attr("main_thread")().attr("ident").cast<unsigned long>();
  module.def("call", call, py::arg("operation"), py::arg("progress") = py::none(), py::pos_only());
}
