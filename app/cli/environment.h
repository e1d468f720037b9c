#pragma once

#include "services/tableau/connection.h"

// The TABWARDEN_* variables.
namespace tw::cli {

/// The value of TABWARDEN_`name`.
QString variable(const char* name);

/// Nothing if TABWARDEN_SERVER is not set. The sign-in method is the one whose variables are set.
std::optional<Connection> connectionFromEnvironment();

/// Applies the variables that also affect saved profiles.
void applyEnvironmentOverrides(Connection& connection);

/// Any of the secrets may be empty.
Secrets secretsFromEnvironment(SignInMethod method);

/// Only the proxy's password and the certificate's passphrase. They are never sent to Tableau, so they may be used with
/// any server.
Secrets withoutTableausSecrets(const Secrets& secrets);

/// The full name of the variable that holds this method's secret.
QString secretVariable(SignInMethod method);

} // namespace tw::cli
