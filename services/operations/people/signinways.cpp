#include "services/operations/people/signinways.h"

#include "services/site/site.h"
#include "services/tableau/sitecalls.h"

#include <QUuid>

namespace tw {
namespace {

QString parseAuthSetting(const QString& text) {
    const auto found = std::ranges::find(authSettings(), folded(text), folded);
    if (found == authSettings().end()) {
        throw Error(Fault::BadInput, Tr::tr("%1 is not a valid way to sign in. Give one of: %2.")
                                         .arg(inQuotes(text), authSettings().join(", ")));
    }
    return *found;
}

Task<SignInWay> resolveWay(Site* site, QString auth, QString provider, std::stop_token stop) {
    if (!auth.isEmpty() && !provider.isEmpty()) {
        throw Error(Fault::BadInput, Tr::tr("Give either a way to sign in or an identity provider, not both. On the "
                                            "command line, give either --auth or --identity-provider."));
    }
    // A connected app may not list them, so an id is taken as it is.
    if (provider.isEmpty() || !QUuid::fromString(provider).isNull()) {
        co_return SignInWay{auth.isEmpty() ? auth : parseAuthSetting(auth), provider};
    }
    const QMultiMap<QString, QString> providers = co_await readIdentityProviders(&site->session(), stop);
    QStringList ids;
    for (const auto& [name, id] : providers.asKeyValueRange()) {
        ids << (folded(name) == folded(provider) ? QStringList{id} : QStringList());
    }
    if (ids.size() != 1) {
        throw Error(Fault::BadInput, Tr::tr("%1 is not the name of exactly one identity provider of this site. The "
                                            "enabled identity providers are: %2.")
                                         .arg(inQuotes(provider), providers.keys().join(", ")));
    }
    co_return SignInWay{{}, ids.first()};
}

} // namespace

const QStringList& authSettings() {
    static const QStringList all{"ServerDefault", "SAML", "OpenID", "TableauIDWithMFA"};
    return all;
}

SignInOptions::SignInOptions(Operation& operation)
    : m_auth(operation.choice({.name = "--auth",
                               .help = Tr::tr("How new users sign in: %1").arg(authSettings().join(", ")),
                               .label = Tr::tr("Signs in with"),
                               .fieldName = "auth",
                               .valueName = "WAY",
                               .choices = {{{}, Tr::tr("Tableau's default")},
                                           {"SAML", "SAML"},
                                           {"OpenID", Tr::tr("OpenID Connect")},
                                           {"TableauIDWithMFA", Tr::tr("Tableau with MFA")}}})),
      m_provider(operation.text(
          {.name = "--identity-provider",
           .help = Tr::tr("The identity provider's name or id, in place of --auth, on a site that has several"),
           .label = Tr::tr("Identity provider"),
           .fieldName = "identityProvider",
           .hint = Tr::tr("Its name, on a site that has several"),
           .valueName = "NAME"})) {}

Task<SignInWay> SignInOptions::resolve(Site* site, const Inputs& inputs, const std::stop_token& stop) const {
    return resolveWay(site, inputs[m_auth], inputs[m_provider].trimmed(), stop);
}

} // namespace tw
