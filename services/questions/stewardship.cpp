#include "services/core/text.h"
#include "services/questions/question.h"
#include "services/stewardship/definitions.h"
#include "services/stewardship/dictionary.h"
#include "services/stewardship/duplicates.h"
#include "services/stewardship/exposure.h"

namespace tw {
namespace {

Question sensitiveQuestion(const QString& word, const QString& help,
                           const std::function<Report(Database&, const SensitiveData&)>& make) {
    Question about{.command = "sensitive " + word,
                   .help = help,
                   .needs = {Kind::LineageNode, Kind::Label},
                   .policy = Question::PolicyUse::Whole};
    const auto only = about.text({.name = "--class", .help = Tr::tr("Only this class of data"), .valueName = "CLASS"});
    about.answer = [=](const Inquiry& in) {
        return make(in.database, traceSensitiveData(in.database, in.policy.sensitive, in[only]));
    };
    return about;
}

Question dictionaryQuestion() {
    Question about{.command = "dictionary",
                   .help = Tr::tr("Every field of the published data sources: what it means, and where it comes from"),
                   .needs = {Kind::LineageNode},
                   .policy = Question::PolicyUse::Whole};
    const auto sources = about.items({.name = "DATASOURCE",
                                      .help = Tr::tr("Only these data sources, by LUID, name or path"),
                                      .label = Tr::tr("All data sources, or one"),
                                      .fieldName = "dictionarySource",
                                      .required = false,
                                      .kinds = {Kind::Datasource}});
    const auto certified = about.flag({.name = "--certified",
                                       .help = Tr::tr("Only certified data sources"),
                                       .label = Tr::tr("Certified only"),
                                       .fieldName = "certified"});
    about.answer = [=](const Inquiry& in) {
        return dictionaryReport(in.database, in.policy.sensitive, idsOf(in[sources]), in[certified]);
    };
    return about;
}

Question definitionsQuestion() {
    Question about{.command = "definitions",
                   .help = Tr::tr("Calculations by name, with each different formula under that name"),
                   .needs = {Kind::LineageNode}};
    const auto search = about.text(
        {.name = "--search", .help = Tr::tr("Only the names that contain this text, or have a formula that does")});
    about.answer = [=](const Inquiry& in) { return definitionsReport(in.database, in[search]); };
    return about;
}

Question replacementsQuestion() {
    Question about{.command = "replacements",
                   .help = Tr::tr("The data sources that could replace one, by how well they fit"),
                   .needs = {Kind::LineageNode}};
    const auto source = about.subject({Kind::Datasource});
    about.answer = [=](const Inquiry& in) { return replacementsReport(in.database, in[source].id()); };
    return about;
}

Question lineageQuestion(const QString& command, const QString& help, Report (*make)(Database&)) {
    return {.command = command, .help = help, .needs = {Kind::LineageNode}, .answer = [make](const Inquiry& in) {
                return make(in.database);
            }};
}

} // namespace

void askAboutStewardship(QList<Question>& all) {
    all << sensitiveQuestion("columns", Tr::tr("The columns that hold sensitive data, by their names and labels"),
                             [](Database&, const SensitiveData& data) { return sensitiveColumnsReport(data); })
        << sensitiveQuestion(
               "exposure",
               Tr::tr("The content that sensitive data reaches, and how many people can view and download it"),
               exposureReport)
        << dictionaryQuestion()
        << lineageQuestion("descriptions",
                           Tr::tr("Tables and columns with their descriptions; the most used that lack one come first"),
                           coverageReport)
        << definitionsQuestion()
        << lineageQuestion(
               "duplicates",
               Tr::tr("Groups of data sources and workbooks that are nearly the same, with the one to keep"),
               duplicatesReport)
        << replacementsQuestion();
}

} // namespace tw
