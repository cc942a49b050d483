#include "api/operations.hpp"
#include "explorer/content.hpp"

namespace mixwell {
namespace {

constexpr Operation kOperations[] = {
    {"explore", [](const Value& a) { return explorer_content(Observations::read(a["data"]), a); }},
};
const Operations kKnown(kOperations);

}  // namespace
}  // namespace mixwell
